state "n" {
  type = int(0, 3)
  init = 0
}
type "Agent" { ids = 2 }
type "Level" { enum = ["low", "high"] }

type "Unbounded" { is = int }                   # want E0309: int(lo, hi)
type "Backwards" { is = int(3, 0) }             # want E0309: has no values
type "NoIds" { ids = 0 }                        # want E0309: at least 1
type "NoMembers" { enum = [] }                  # want E0309: at least one value
type "Doubly" { is = optional(optional(bool)) } # want E0309: cannot hold an optional
type "Inline" { is = set({ a = bool }) }        # want E0309: needs a name
type "Quoted" { is = "bool" }                   # want E0309: without quotes
type "Number" { is = 3 }                        # want E0309: not a type
type "Misspelt" { is = optinal(bool) }          # want E0309: did you mean "optional"
type "NoLimit" { is = list(bool) }              # want E0305: list(T, max)
type "Truthy" { ids = true }                    # want E0301: not a bool
type "Moving" { ids = n }                       # want E0310: cannot read the state n
type "Other" {
  enum  = ["known", "rest"]
  other = "rset" # want E0302: did you mean "rest"
}
const "collection" { value = [1] } # want E0310: not a constant integer or bool
const "by_zero" { value = 1 / 0 }  # want E0310: divisors are positive

type "ManyIds" { ids = 65537 }                     # want E0308: the limit is 65536
type "WideSet" { is = set(int(0, 65536)) }         # want E0308: 65537 values
type "Tower" { is = set(set(set(set(set(bool))))) } # want E0308: more than 10^15
type "WideMap" { is = map(int(0, 65536), bool) }   # want E0308: shrink the key type
type "LongList" { is = list(int(0, 255), 60000) }  # want E0308: at most 131072 bits
action "wide_param" { params = { x = int(0, 1000000) } }              # want E0308: too large to enumerate
action "many_params" { params = { x = int(0, 9999), y = int(0, 9999) } } # want E0308: 100000000 choices
invariant "wide_loop" { holds = [for s in set(int(0, 30)) : true] }   # want E0308: too large to enumerate
invariant "nested_loops" { holds = [for a in int(0, 99999) : [for b in int(0, 99999) : a != b]] } # want E0308: operations in every state

state "from_state" {
  type = int(0, 3)
  init = n # want E0310: cannot read the state n
}
def "current" { value = n }
state "through_def" {
  type = int(0, 3)
  init = current # want E0310: which reads the state n
}
state "bad_fill" {
  type = map(Agent, Level)
  init = "lo" # want E0302: did you mean "low"
}
state "partial_map" {
  type = map(Level, bool)
  init = { low = true } # want E0304: no entry for high
}
state "empty_map" {
  type = map(Agent, bool)
  init = {} # want E0301: fills every entry
}
state "no_start" {
  type     = bool
  init_any = [] # want E0106: no initial state
}
state "entries_not_values" {
  type     = map(Agent, bool)
  init_any = bool # want E0301: whole values
}
state "never_null" {
  type = bool
  init = null # want E0301: only an optional
}
state "out_of_range" {
  type = int(0, 3)
  init = 4 # want W0001: never within int(0, 3)
}
