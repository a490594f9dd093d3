# Each top-level block reports its first syntax error, with the language's own spelling where there is one.
invariant "break_after_operator" {
  holds = true && # want E0003: a line break ends an expression
    false
}
invariant "break_before_operator" {
  holds = true
    && false # want E0003: a line break ends an expression
}
action "break_inside_an_object" {
  writes = ({
    n = true ? # want E0003: a line break ends an expression
      1 : 2
  })
}
invariant "infix_in" {
  holds = x in xs # want E0003: contains(set, x)
}
invariant "tla_in" {
  holds = x \in xs # want E0003: contains(set, x)
}
invariant "tla_notin" {
  holds = x \notin xs # want E0003: !contains(set, x)
}
invariant "tla_implies" {
  holds = a => b # want E0003: implies(a, b)
}
invariant "tla_prime" {
  holds = x' == x # want E0003: next(x)
}
type "tla_range" {
  is = 1..3 # want E0003: int(lo, hi)
}
type "tla_range_of_names" {
  is = lo..hi # want E0003: int(lo, hi)
}
invariant "tla_and" {
  holds = a /\ b # want E0003: write &&
}
invariant "tla_or" {
  holds = a \/ b # want E0003: write ||
}
invariant "tla_forall" {
  holds = \A x : p # want E0003: all([for x in D : p])
}
invariant "tla_not" {
  holds = ~a # want E0003: write !
}
invariant "tla_unequal" {
  holds = a /= b # want E0003: write !=
}
invariant "tla_union" {
  holds = a \cup b # want E0003: a + b
}
invariant "tla_if" {
  holds = IF a THEN b ELSE c # want E0003: c ? a : b
}
invariant "python_and" {
  holds = a and b # want E0003: write &&
}
invariant "python_not" {
  holds = not a # want E0003: write !
}
invariant "python_loop" {
  holds = all([p for x in D]) # want E0003: [for x in D : e]
}
invariant "loop_without_brackets" {
  holds = all(for x in D : p) # want E0003: [for x in D : e]
}
invariant "two_generators" {
  holds = all([for x in D, y in D : p]) # want E0003: nest one for
}
invariant "set_in_braces" {
  holds = xs == { a, b } # want E0003: [a, b]
}
invariant "single_equals" {
  holds = a = b # want E0003: write ==
}
invariant "single_ampersand" {
  holds = a & b # want E0003: write &&
}
invariant "single_quotes" {
  holds = phase == 'new' # want E0003: double quotes
}
invariant "method_call" {
  holds = web.open(s) # want E0003: web::f(x)
}
invariant "qualified_without_call" {
  holds = web::phase # want E0003: web.x
}
invariant "forgotten_comma" {
  holds = [
    a == b
    b == c # want E0003: comma
  ]
}
action "compound_assignment" {
  writes = { n += 1 } # want E0003: n = n + 1
}
action "place_outside_writes" {
  m[k] = 1 # want E0003: writes = {
}
state "two_on_a_line" { type = bool, init = true } # want E0003: own line
action "repeated_attribute" {
  when = true
  when = false # want E0105: set it once
}
