export type StreamName = 'input' | 'output' | 'answer';

/** The text ran out, held something of another kind, or held a value out of bounds. */
export type ReadFault = 'end' | 'syntax' | 'range';

/** A failed read. The stream decides who is to blame. */
export class ReadError extends Error {
  override readonly name = 'ReadError';
  readonly stream: StreamName;
  readonly fault: ReadFault;

  constructor(stream: StreamName, fault: ReadFault, message: string) {
    super(message);
    this.stream = stream;
    this.fault = fault;
  }
}
