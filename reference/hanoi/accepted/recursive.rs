// Largest pair first. Before a disc moves, all the smaller ones go to the third peg.
use std::fmt::Write;
use std::fs;

struct Towers {
    // peg[size][colour]: white is 0 and ends on peg 1, black is 1 and ends on peg 2.
    peg: [[usize; 2]; 17],
    top: [usize; 17],
    moves: String,
}

impl Towers {
    fn move_disc(&mut self, size: usize, colour: usize, to: usize) {
        let from = self.peg[size][colour];
        if from == to {
            return;
        }
        self.gather(size - 1, 6 - from - to);
        writeln!(self.moves, "{} {}", from, to).unwrap();
        self.peg[size][colour] = to;
        self.top[size] = colour;
    }

    fn gather(&mut self, size: usize, to: usize) {
        if size == 0 {
            return;
        }
        let first = self.top[size];
        self.move_disc(size, first, to);
        self.move_disc(size, 1 - first, to);
        self.gather(size - 1, to);
    }
}

fn main() {
    let n: usize = fs::read_to_string("hanoi.in").unwrap().trim().parse().unwrap();
    let mut towers = Towers { peg: [[0; 2]; 17], top: [0; 17], moves: String::new() };
    for size in 1..=n {
        let white = 1 + (n - size) % 2;
        towers.peg[size] = [white, 3 - white];
    }
    for size in (1..=n).rev() {
        let first = towers.top[size];
        let second = 1 - first;
        let stop = if towers.peg[size][second] == first + 1 { 3 } else { first + 1 };
        towers.move_disc(size, first, stop);
        towers.move_disc(size, second, second + 1);
        towers.move_disc(size, first, first + 1);
    }
    fs::write("hanoi.out", towers.moves + "0\n").unwrap();
}
