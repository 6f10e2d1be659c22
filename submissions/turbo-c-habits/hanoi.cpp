#include <conio.h>
#include <stdio.h>

FILE *g;

void pairs(int n, int a, int b, int c)
{
    if (n == 0) return;
    pairs(n - 1, a, c, b);
    fprintf(g, "%d %d\n%d %d\n", a, c, a, c);
    pairs(n - 1, b, a, c);
}

int main()
{
    int n;
    clrscr();
    fscanf(fopen("hanoi.in", "r"), "%d", &n);
    g = fopen("hanoi.out", "w");
    pairs(n - 1, 1, 2, 3);
    fprintf(g, "0\n");
    getch();
    return 0;
}
