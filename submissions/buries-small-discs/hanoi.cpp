#include <fstream>
using namespace std;

ifstream fin("hanoi.in");
ofstream fout("hanoi.out");
int n, rod[17][2], above[17], collectedOn[17];

void collect(int k, int to);

void put(int k, int c, int to)
{
    int from = rod[k][c];
    if (from == to) return;
    collect(k - 1, 6 - from - to);
    fout << from << " " << to << "\n";
    rod[k][c] = to;
    above[k] = c;
}

void collect(int k, int to)
{
    // no need to do the same big job twice in a row
    if (k >= 3 && collectedOn[k] == to) return;
    collectedOn[k] = to;
    for (; k >= 1; k--) {
        int c = above[k];
        put(k, c, to);
        put(k, 1 - c, to);
    }
}

int main()
{
    fin >> n;
    for (int k = 1; k <= n; k++) {
        rod[k][0] = (n - k) % 2 ? 2 : 1;
        rod[k][1] = (n - k) % 2 ? 1 : 2;
    }
    for (int k = n; k >= 1; k--) {
        int c = above[k];
        if (rod[k][1 - c] == c + 1) put(k, c, 3);
        else put(k, c, c + 1);
        put(k, 1 - c, 2 - c);
        put(k, c, c + 1);
    }
    fout << 0;
}
