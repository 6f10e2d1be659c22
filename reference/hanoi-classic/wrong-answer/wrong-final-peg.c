/* The well-known bit trick, which leaves the tower on peg 2 when N is even. */
#include <stdio.h>

int main(void)
{
    int n;
    if (scanf("%d", &n) != 1)
        return 1;
    for (int move = 1; move < 1 << n; move++)
        printf("%d %d\n", (move & (move - 1)) % 3 + 1, ((move | (move - 1)) + 1) % 3 + 1);
    puts("0");
    return 0;
}
