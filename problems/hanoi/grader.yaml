title: Two-colour Towers of Hanoi
limits: { time: 0.2s, memory: 15MB, stack: 1MB, output: 8MB }
io: { input: hanoi.in, output: hanoi.out }
checker: checker.ts
validator: ../_shared/n-validator.ts
generator: ../_shared/n-generator.ts
viewer: ../_shared/viewer.ts
playground: playground.ts
samples: ["02"]
feedback: full
solutions: ../../reference/hanoi
