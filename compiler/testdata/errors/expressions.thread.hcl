type "Agent" { ids = 2 }
type "Door" { enum = ["open", "shut"] }
type "Call" { enum = ["open", "done"] }
type "Grant" { record = { read = bool, write = bool } }
type "World" { record = { n = int(0, 3), ok = bool, door = Door, who = Agent, all = set(Agent), q = list(Agent, 2), g = Grant, m = map(Door, bool) } }
state "w" {
  type     = World
  init_any = World
}
def "twice" {
  params = { x = int(0, 3) }
  value  = 2 * x
}

invariant "not_a_condition" { holds = w.n }                 # want E0301: expected bool, found an integer
invariant "unlike" { holds = w.n == w.door }                # want E0301: same type as w.n
invariant "id_literal" { holds = w.who == "alice" }         # want E0301: have no literals
invariant "id_number" { holds = w.who == 1 }                # want E0301: have no literals
invariant "id_order" { holds = w.who < w.who }              # want E0301: has no order
invariant "set_order" { holds = w.all <= w.all }            # want E0301: subset(a, b)
invariant "set_plus_item" { holds = w.all + w.who == [] }   # want E0301: write [w.who]
invariant "list_minus" { holds = w.q - w.q == [] }          # want E0301: - takes integers and sets
invariant "set_index" { holds = w.all[0] == w.who }         # want E0301: cannot be indexed
invariant "head_of_set" { holds = head(w.all) == w.who }    # want E0301: expected a list
invariant "swapped" { holds = contains(w.who, w.all) }      # want E0301: a set or a list
invariant "branches" { holds = (w.ok ? 1 : w.who) == 1 }    # want E0301: expected an integer
invariant "negation_binds" { holds = !w.door == "open" }    # want E0301: (!a) == b
invariant "chained" { holds = 0 < w.n < 3 }                 # want E0301: do not chain
invariant "pairs_of_set" { holds = [for a, b in w.all : a == b] } # want E0301: only a list or a map
action "comma_before_bracket" {
  let = { ready = w.ok }
  when = [
    ready # want E0206: is a comma missing
    (w.n > 0),
  ]
}
invariant "comma_before_minus" {
  holds = [
    w.ok # want E0301: is a comma missing
    -w.n < 0,
  ]
}

invariant "misspelt_member" { holds = w.door == "shutt" }  # want E0302: did you mean "shut"
invariant "other_enum" { holds = w.door == "done" }        # want E0302: not a value of Door
invariant "no_enum" { holds = "ajar" == "ajar" }           # want E0302: no enum has the value
invariant "two_enums" { holds = "open" == "open" }         # want E0303: both Door and Call
invariant "two_nulls" { holds = null == null }             # want E0303: null

invariant "no_field" { holds = w.g.reed }                                 # want E0304: did you mean "read"
invariant "scalar_field" { holds = w.n.x }                                # want E0304: has no fields
invariant "short_record" { holds = w.g == { read = true } }               # want E0304: lacks write
invariant "bad_merge" { holds = merge(w.g, { exec = true }) == w.g }      # want E0304: no field "exec"
invariant "field_twice" { holds = { a = 1, a = 2 }.a == 1 }               # want E0105: given twice
invariant "key_twice" { holds = w.m == { open = true, "open" = true } }   # want E0105: given twice

invariant "builtin_arity" { holds = min(1, 2, 3) == 1 }      # want E0305: takes 2 arguments, not 3
invariant "def_arity" { holds = twice == 2 }                 # want E0305: write twice(x)
invariant "merge_value" { holds = merge(w.g, w.g) == w.g }   # want E0305: written out

invariant "interpolation" { holds = w.door == "${w.door}" }                # want E0306: cannot be interpolated
invariant "splat" { holds = w.q[*].x }                                     # want E0306: splats
invariant "spread" { holds = min([1, 2]...) == 1 }                         # want E0306: spread
invariant "grouping" { holds = w.m == { for d in Door : d => true... } }   # want E0306: grouping
invariant "filtered_map" { holds = w.m == { for d in Door : d => true if w.ok } } # want E0306: cannot be filtered
invariant "computed_key" { holds = w.m == { for d in Door : w.door => true } }    # want E0306: own variable

invariant "fraction" { holds = w.n == 1.0 }            # want E0307: decimal digits only
invariant "exponent" { holds = w.n < 1e3 }             # want E0307: decimal digits only
invariant "too_big" { holds = w.n < 2147483648 }       # want E0307: at most 32 bits
invariant "may_overflow" { holds = w.n * 1000000000 > 0 } # want E0307: does not fit in 32 bits

invariant "next_of_next" { holds = next(next(w.ok)) } # want E0311: next cannot be used here
goal "next_in_goal" { reach = next(w.ok) }            # want E0311: next cannot be used here
action "next_in_guard" { when = next(w.ok) }          # want E0311: next cannot be used here

# A mistake in a def is reported once, however often and at whatever types it is used.
def "faulty" { value = [nothing] } # want E0201: unknown name
invariant "uses_faulty" { holds = [faulty == w.all, faulty == w.q, length(faulty) > 0] }
def "unused" { value = w.n + true } # want E0301: expected an integer
invariant "wide_argument" { holds = twice(4) == 8 } # want W0001: never within int(0, 3)
