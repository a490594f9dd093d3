const "depth" { value = 3 }
type "Agent" { ids = 2 }
type "Phase" { enum = ["new", "ready"] }
type "Cell" { record = { n = int(0, 3) } }
actor "client" {}
state "phase" {
  type = Phase
  init = "new"
}
state "cell" {
  type = Cell
  init = { n = 0 }
}

invariant "misspelt" { holds = dept > 0 }              # want E0201: did you mean "depth"
invariant "dash" { holds = depth-1 > 0 }               # want E0201: write depth - 1
invariant "dash_in_field" { holds = cell.n-1 > 0 }     # want E0304: write n - 1
invariant "dash_before_bracket" { holds = depth-(1) > 0 } # want E0201: to subtract
invariant "bare_enum" { holds = phase == ready }       # want E0201: in quotes
invariant "tla_truth" { holds = TRUE }                 # want E0201: did you mean "true"
invariant "record_as_value" { holds = actor.client }   # want E0201: not a value
invariant "type_as_value" { holds = contains(Agent, 1) } # want E0206: is a type, not a value
invariant "bool_as_value" { holds = bool }             # want E0206: is a type, not a value
invariant "misspelt_function" { holds = lenght([1]) > 0 } # want E0201: did you mean "length"
invariant "foreign_function" { holds = Cardinality([1]) > 0 } # want E0201: length(collection)
invariant "called_state" { holds = phase(1) }          # want E0206: a state, not a function
type "Unknown" { is = Agnt }                           # want E0201: did you mean "Agent"
type "Value" { is = depth }                            # want E0206: is not a type
type "Text" { is = string }                            # want E0201: enum

action "hides_const" { params = { depth = bool } }                 # want E0202: name of a const
action "let_hides_state" { let = { phase = 1 } }                   # want E0202: name of a state
invariant "loop_hides" { holds = [for cell in Agent : true] }      # want E0202: name of a state
invariant "same_loop_names" { holds = [for i, i in [1] : true] }   # want E0105: both loop variables
def "length" { # want E0202: built-in function
  params = { a = Agent }
  value  = 1
}
action "let_is_param" {
  params = { a = Agent }
  let    = { a = 1 } # want E0105: name of a parameter
}
action "later_param" { params = { a = [b], b = Agent } } # want E0201: unknown name "b"

const "egg" { value = hen } # want E0203: depends on itself
const "hen" { value = egg }
type "Tree" { record = { kids = set(Tree) } } # want E0203: depends on itself
def "loop" { value = !loop }                  # want E0203: depends on itself
action "let_loop" { let = { a = a } }         # want E0203: depends on itself

action "quoted_actor" { actor = "client" }      # want E0206: write actor.client
action "bare_actor" { actor = client }          # want E0206: write actor.client
action "missing_actor" { actor = actor.clint }  # want E0201: did you mean "client"
control "c" { properties = [property.dash] }    # want E0201: invariant
