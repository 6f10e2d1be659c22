/* Largest pair first. Before a disc moves, all the smaller ones go to the third peg. */
#include <stdio.h>

FILE *out;
int peg[17][2]; /* peg[size][colour]; white is 0 and ends on peg 1, black is 1 and ends on peg 2 */
int top[17];    /* the colour that moved last */

void gather(int size, int to);

void move(int size, int colour, int to)
{
    int from = peg[size][colour];
    if (from == to)
        return;
    gather(size - 1, 6 - from - to);
    fprintf(out, "%d %d\n", from, to);
    peg[size][colour] = to;
    top[size] = colour;
}

void gather(int size, int to)
{
    if (size == 0)
        return;
    int first = top[size];
    move(size, first, to);
    move(size, 1 - first, to);
    gather(size - 1, to);
}

int main(void)
{
    int n;
    FILE *in = fopen("hanoi.in", "r");
    if (fscanf(in, "%d", &n) != 1)
        return 1;
    out = fopen("hanoi.out", "w");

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
    fprintf(out, "0\n");
    fclose(out);
    return 0;
}
