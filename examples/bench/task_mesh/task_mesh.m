-- Tasks between planners and specialists; the same state graph as task_mesh.thread.hcl.
-- Size: edit the constants. Check with deadlock detection off.
-- What is absent stays undefined, so an optional costs no flag and equal states are equal bit for bit.
const
  P : 2;
  S : 2;
  T : 2;
  L : 2;

type
  Planner    : 1..P;
  Specialist : 1..S;
  Phase      : enum { IDLE, SUBMITTED, WORKING, INPUT_REQUIRED, AUTH_REQUIRED, COMPLETED, FAILED };
  Part       : enum { TEXT, FILE };
  Scope      : enum { READ, WRITE };
  Task       : record
    phase    : Phase;
    turns    : 0..T;
    history  : array [0..T - 1] of Part;
    grant    : Scope;
    artifact : Part;
  end;
  Update     : record planner : Planner; specialist : Specialist; end;

var
  tasks   : array [Planner] of array [Specialist] of Task;
  open    : 0..L;
  queued  : 0..L;
  updates : array [0..L - 1] of Update;

procedure reset(var t : Task; phase : Phase);
begin
  undefine t;
  t.phase := phase;
  t.turns := 0;
end;

procedure say(var t : Task; part : Part);
begin
  t.history[t.turns] := part;
  t.turns := t.turns + 1;
end;

procedure announce(p : Planner; s : Specialist);
begin
  updates[queued].planner := p;
  updates[queued].specialist := s;
  queued := queued + 1;
end;

startstate begin
  for p : Planner do
    for s : Specialist do reset(tasks[p][s], IDLE); end;
  end;
  open := 0;
  queued := 0;
end;

ruleset p : Planner; s : Specialist do
  ruleset part : Part do
    rule "Submit" open < L & tasks[p][s].phase = IDLE ==>
    begin tasks[p][s].phase := SUBMITTED; say(tasks[p][s], part); open := open + 1; end;

    rule "Reply" tasks[p][s].phase = INPUT_REQUIRED ==>
    begin tasks[p][s].phase := WORKING; say(tasks[p][s], part); end;
  end;

  rule "Start" tasks[p][s].phase = SUBMITTED ==>
  begin tasks[p][s].phase := WORKING; end;

  rule "AskInput" tasks[p][s].phase = WORKING & tasks[p][s].turns < T ==>
  begin tasks[p][s].phase := INPUT_REQUIRED; end;

  rule "AskAuth" tasks[p][s].phase = WORKING & isundefined(tasks[p][s].grant) ==>
  begin tasks[p][s].phase := AUTH_REQUIRED; end;

  ruleset scope : Scope do
    rule "Authorize" tasks[p][s].phase = AUTH_REQUIRED ==>
    begin tasks[p][s].phase := WORKING; tasks[p][s].grant := scope; end;
  end;

  rule "Refuse" tasks[p][s].phase = AUTH_REQUIRED ==>
  begin reset(tasks[p][s], FAILED); announce(p, s); end;

  rule "Complete" tasks[p][s].phase = WORKING ==>
  var artifact : Part;
  begin
    artifact := (!isundefined(tasks[p][s].grant) & tasks[p][s].grant = WRITE) ? FILE : TEXT;
    reset(tasks[p][s], COMPLETED);
    tasks[p][s].artifact := artifact;
    announce(p, s);
  end;
end;

rule "Collect" queued > 0 ==>
begin
  reset(tasks[updates[0].planner][updates[0].specialist], IDLE);
  open := open - 1;
  queued := queued - 1;
  for k : 0..L - 1 do
    if k < queued then updates[k] := updates[k + 1]; end;
  end;
  undefine updates[queued];
end;

invariant "GrantsEndWithTasks"
  forall p : Planner do forall s : Specialist do
    isundefined(tasks[p][s].grant) | tasks[p][s].phase = WORKING | tasks[p][s].phase = INPUT_REQUIRED
  end end;

invariant "UpdatesAreFinal"
  forall k : 0..L - 1 do
    k >= queued
    | tasks[updates[k].planner][updates[k].specialist].phase = COMPLETED
    | tasks[updates[k].planner][updates[k].specialist].phase = FAILED
  end;
