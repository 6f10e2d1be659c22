#include <iostream>
using namespace std;

void tower(int n, int from, int via, int to)
{
    if (n == 0) return;
    tower(n - 1, from, via, to);
    cout << from << " " << to << "\n";
    tower(n - 1, via, from, to);
}

int main()
{
    int n;
    cin >> n;
    tower(n, 1, 2, 3);
    cout << 0;
}
