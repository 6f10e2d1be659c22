{ Largest pair first. Before a disc moves, all the smaller ones go to the third peg. }
program hanoi;

var
  fin, fout: text;
  buffer: array[1..65536] of byte;
  { Colour 1 is white and ends on peg 1; colour 2 is black and ends on peg 2. }
  peg: array[1..16, 1..2] of integer;
  top: array[1..16] of integer;
  n, size, first, second: integer;

procedure gather(size, dest: integer); forward;

procedure moveDisc(size, colour, dest: integer);
var
  source: integer;
begin
  source := peg[size, colour];
  if source <> dest then
  begin
    gather(size - 1, 6 - source - dest);
    writeln(fout, source, ' ', dest);
    peg[size, colour] := dest;
    top[size] := colour;
  end;
end;

procedure gather(size, dest: integer);
var
  first: integer;
begin
  if size > 0 then
  begin
    first := top[size];
    moveDisc(size, first, dest);
    moveDisc(size, 3 - first, dest);
    gather(size - 1, dest);
  end;
end;

begin
  assign(fin, 'hanoi.in');
  reset(fin);
  readln(fin, n);
  close(fin);
  assign(fout, 'hanoi.out');
  settextbuf(fout, buffer);
  rewrite(fout);

  for size := 1 to n do
  begin
    peg[size, 1] := 1 + (n - size) mod 2;
    peg[size, 2] := 3 - peg[size, 1];
    top[size] := 1;
  end;
  for size := n downto 1 do
  begin
    first := top[size];
    second := 3 - first;
    if peg[size, second] = first then
      moveDisc(size, first, 3)
    else
      moveDisc(size, first, first);
    moveDisc(size, second, second);
    moveDisc(size, first, first);
  end;
  writeln(fout, 0);
  close(fout);
end.
