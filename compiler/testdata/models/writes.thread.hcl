# Writes happen at once, and an amendment's apply after the step's own.
# run: 2 states, fails keeps_left right_is_three
# run --with keep_left: 2 states, fails swaps right_is_three
# run --with reset_all: 2 states, fails swaps keeps_left
# run --with idle: 2 states, fails keeps_left right_is_three

type "Pair" { record = { left = int(0, 3), right = int(0, 3) } }

state "pair" {
  type = Pair
  init = { left = 1, right = 2 }
}

state "done" {
  type = bool
  init = false
}

action "swap" {
  when   = !done
  writes = { pair = { left = pair.right, right = pair.left }, done = true }

  # Two writes may overlap if they agree.
  also { writes = { pair.left = 2 } }
}

property "swaps" { holds = implies(done, pair == { left = 2, right = 1 }) }
property "keeps_left" { holds = pair.left == 1 }
property "right_is_three" { holds = implies(done, pair.right == 3) }

mitigation "keep_left" {
  amend {
    action = action.swap
    writes = { pair.left = pair.left }
  }
}

mitigation "reset_all" {
  amend {
    action = action.swap
    writes = { pair = { left = 3, right = 3 } }
  }
}

mitigation "idle" {
  amend {
    action = action.swap
    also {
      when   = done
      writes = { pair.left = 1 }
    }
  }
}
