# Each of two initial states has three successors: (1, 2), (1, 3) and (2, 3).
# run: 8 states, fails nothing
# run --set top=2: 4 states, fails nothing

const "top" { value = 3 }

type "Pick" { record = { low = int(0, 3), high = int(0, 3) } }

state "queue" {
  type     = list(int(0, 3), 3)
  init_any = [[1, 1, 2], [2, 1]]
}

state "pick" {
  type = optional(Pick)
  init = null
}

action "choose" {
  params = { low = [for x in queue : x], high = above }
  let = {
    above = [for n in int(0, top) : n if n > low]
    # Evaluated before the guard that protects it, this would be a model error.
    unsafe = pick.low
  }
  when   = pick == null || unsafe < 0
  writes = { pick = { low = low, high = high } }
}

invariant "ascending" { holds = pick == null || pick.low < pick.high }
