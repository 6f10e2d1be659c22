// Largest pair first. Before a disc moves, all the smaller ones go to the third peg.
package main

import (
	"bufio"
	"fmt"
	"os"
)

// peg[size][colour]: white is 0 and ends on peg 1, black is 1 and ends on peg 2.
var peg [17][2]int
var top [17]int
var out *bufio.Writer

func move(size, colour, to int) {
	from := peg[size][colour]
	if from == to {
		return
	}
	gather(size-1, 6-from-to)
	fmt.Fprintln(out, from, to)
	peg[size][colour] = to
	top[size] = colour
}

func gather(size, to int) {
	if size == 0 {
		return
	}
	first := top[size]
	move(size, first, to)
	move(size, 1-first, to)
	gather(size-1, to)
}

func main() {
	in, _ := os.Open("hanoi.in")
	var n int
	fmt.Fscan(in, &n)
	file, _ := os.Create("hanoi.out")
	defer file.Close()
	out = bufio.NewWriter(file)
	defer out.Flush()

	for size := 1; size <= n; size++ {
		white := 1 + (n-size)%2
		peg[size] = [2]int{white, 3 - white}
	}
	for size := n; size >= 1; size-- {
		first := top[size]
		second := 1 - first
		if peg[size][second] == first+1 {
			move(size, first, 3)
		} else {
			move(size, first, first+1)
		}
		move(size, second, second+1)
		move(size, first, first+1)
	}
	fmt.Fprintln(out, 0)
}
