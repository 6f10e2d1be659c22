import java.io.*;
import java.util.Scanner;

// Largest pair first. Before a disc moves, all the smaller ones go to the third peg.
public class Recursive {
    // peg[size][colour]: white is 0 and ends on peg 1, black is 1 and ends on peg 2.
    static int[][] peg = new int[17][2];
    static int[] top = new int[17];
    static PrintWriter out;

    static void move(int size, int colour, int to) {
        int from = peg[size][colour];
        if (from == to) return;
        gather(size - 1, 6 - from - to);
        out.println(from + " " + to);
        peg[size][colour] = to;
        top[size] = colour;
    }

    static void gather(int size, int to) {
        if (size == 0) return;
        int first = top[size];
        move(size, first, to);
        move(size, 1 - first, to);
        gather(size - 1, to);
    }

    public static void main(String[] args) throws IOException {
        int n = new Scanner(new File("hanoi.in")).nextInt();
        out = new PrintWriter(new BufferedWriter(new FileWriter("hanoi.out")));
        for (int size = 1; size <= n; size++) {
            peg[size][0] = 1 + (n - size) % 2;
            peg[size][1] = 3 - peg[size][0];
        }
        for (int size = n; size >= 1; size--) {
            int first = top[size], second = 1 - first;
            move(size, first, peg[size][second] == first + 1 ? 3 : first + 1);
            move(size, second, second + 1);
            move(size, first, first + 1);
        }
        out.println(0);
        out.close();
    }
}
