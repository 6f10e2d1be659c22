title: A Hint for the Tower of Hanoi
limits: { time: 0.2s, memory: 15MB, stack: 1MB, output: 8MB }
checker: checker.ts
validator: validator.ts
generator: generator.ts
viewer: ../_shared/viewer.ts
playground: ../hanoi-classic/playground.ts
samples: ["01", "02", "03"]
feedback: full
solutions: ../../reference/hanoi-hint
