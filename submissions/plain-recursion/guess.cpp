#include <iostream>
#include <string>
using namespace std;

void search(int lo, int hi) {
    int mid = lo + (hi - lo) / 2;
    cout << mid << endl;
    string reply;
    cin >> reply;
    if (reply == "higher") search(mid + 1, hi);
    if (reply == "lower") search(lo, mid - 1);
}

int main() {
    int n;
    cin >> n;
    search(1, n);
}
