import type { HintRule } from '../rejection.ts';

/** By what the compiler said when it refused a source. */
export const refusalHints: readonly HintRule[] = [
  [
    /conio\.h\W*(No such file|file not found)/i,
    'conio.h exists only on DOS and Windows. Remove it, and the calls to getch() and clrscr().',
  ],
  [
    /windows\.h\W*(No such file|file not found)/i,
    'windows.h exists only on Windows. Remove it, and the calls to its functions, such as Sleep().',
  ],
  [
    /(stdafx|pch)\.h\W*(No such file|file not found)/i,
    'stdafx.h and pch.h belong to a Visual Studio project. Remove that #include line.',
  ],
  [
    /(iostream|fstream|iomanip)\.h\W*(No such file|file not found)/,
    'Standard C++ headers have no ".h": write #include <iostream>, then "using namespace std;".',
  ],
  [/bits\\+stdc/, 'Write bits/stdc++.h with a forward slash.'],
  [
    /\b(scanf_s|fscanf_s|fopen_s|freopen_s|strcpy_s|gets_s|__int64|_?itoa|strrev|stricmp)\W+(was not declared|does not name|$)/m,
    'Functions such as scanf_s, itoa and strrev, and the type __int64, exist only on Windows. Use standard ones.',
  ],
  [/\bgets\W+was not declared/, 'gets() is no longer part of C++. Use getline() or fgets().'],
  [/main\W+must return/, 'Write "int main()", not "void main()".'],
  [/undefined reference to .main'/, 'The program has no main function.'],
  [/multiple definition of .main'/, 'Several files have a main function. Hand in only one of them.'],
  [
    /#include "[^"]+"\n.*\ncompilation terminated/,
    'Only the files that were handed in can be included. Give the folder that holds the source and its headers.',
  ],
];

/** By what it warned of in a source that it accepted. */
export const warningHints: readonly HintRule[] = [
  [
    /no return statement in function returning non-void|control reaches end of non-void|non-void function does not return/,
    'A function that should return a value can end without a return statement. Under -O2 that may crash or loop for ever: add the return, or make the function void.',
  ],
  [
    /iteration \d+ invokes undefined behavior/,
    'The compiler saw a loop that runs past the end of an array or overflows an integer.',
  ],
];
