# One variable for each way that TLC prints a value. shapes.out is what TLC 2.19 printed for it in -tool mode,
# without the messages about the machine and its files.
type "Id" { ids = 2 }
type "Time" { ordered = 2 }
type "Colour" { enum = ["red", "dark green"] }
type "Pair" { record = { id = optional(Id), n = int(-2, 2) } }

state "as_tuple" {
  type = map(Time, bool)
  init = false
}
state "as_record" {
  type = map(Colour, int(0, 10))
  init = 10
}
state "as_function" {
  type = map(Id, list(Pair, 2))
  init = []
}
state "numbers" {
  type = set(int(-1, 2))
  init = []
}

action "fill" {
  params = { i = Id, t = Time }
  writes = {
    as_tuple[t]             = true
    as_record["dark green"] = 8
    as_function[i]          = [{ id = i, n = -2 }, { id = null, n = 0 }]
    numbers                 = [for n in int(-1, 2) : n]
  }
}

invariant "untouched" { holds = numbers == [] }
