title: Guess the number
limits: { time: 1s, memory: 64MB }
interactor: interactor.ts
validator: validator.ts
generator: generator.ts
feedback: full
solutions: ../../reference/guess
groups:
  - { name: small, points: 30, tests: small-*, scoring: min }
  - { name: large, points: 70, tests: large-*, scoring: min, requires: small }
