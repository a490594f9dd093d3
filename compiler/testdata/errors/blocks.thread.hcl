size = 3 # want E0102: stands outside any block

model "first" { not_applicable = { delegate = "None." } } # want E0106: did you mean "delegation"
model "second" {}                                         # want E0105: one model block

# A misspelt block or attribute still counts as the one that was meant.
cons "limit" { value = 2 } # want E0101: did you mean "const"
type "Slot" { ids = limit }
invariant "misspelt" { hold = true } # want E0102: did you mean "holds"
widget "w" {}                        # want E0101: unknown block

const { value = 1 }            # want E0104: needs a name
const "a" "b" { value = 1 }    # want E0104: takes one name
const "max-hops" { value = 1 } # want E0104: write max_hops
const "9lives" { value = 1 }   # want E0104: does not start with a digit
const "größe" { value = 1 }    # want E0104: ASCII
const "null" { value = 1 }     # want E0104: reserved
const "bool" { value = 1 }     # want E0104: built-in type
type "limit" { ids = 1 }       # want E0105: the first is the const
goal "misspelt" { reach = true } # want E0105: the first is the invariant

state "no_init" { type = bool } # want E0103: one of init, init_any
state "no_type" { init = true } # want E0103: needs type
state "two_inits" {             # want E0107: both init and init_any
  type     = bool
  init     = true
  init_any = bool
}
invariant "reads_faulty_state" { holds = no_init && no_type && two_inits }

type "Twice" { enum = ["a", "a"] }               # want E0105: listed twice
type "Bare" { enum = [a, b] }                    # want E0106: write "a"
type "NoList" { enum = "a" }                     # want E0106: takes a list
type "Fields" { record = { a = bool, a = bool } } # want E0105: given twice
type "Dashed" { record = { a-b = bool } }        # want E0104: write a_b

action "bad_kind" { kind = "adversery" }     # want E0106: did you mean "adversary"
action "template" { trigger = "a${limit}" }  # want E0106: not interpolated
goal "flag" {
  reach  = true
  always = "yes" # want E0106: true or false
}
action "params_as_list" {
  params = [s] # want E0106: names with values
  when   = s == s
  observe { message = { id = s } }
}
action "params_as_block" {
  params { s = Slot } # want E0101: params is an attribute
  when = s == s
}
action "let_as_block" {
  params = { s = Slot }
  let { same = s == s } # want E0101: let is an attribute
  when = same
}
def "def_params_as_list" {
  params = [s] # want E0106: names with values
  value  = s == s
}
action "nested" {
  require = true          # want E0102: require is a block
  also "named" {}         # want E0104: takes no name
  state "inner" {}        # want E0101: closing brace missing
  require "r" { holds = true }
  require "r" { holds = true } # want E0105: declared twice
}
action "writes_as_list" { writes = [1] } # want E0106: places with their new values
