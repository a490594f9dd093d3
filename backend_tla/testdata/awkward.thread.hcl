# Every name here means something to TLA+ or to Go. *) */
# ====
model "integers" { title = "(* ---- MODULE Other ----" }

type "Seq" { enum = ["say \"no\"", "back\\slash *)", "naïve ☂"] }
type "func" { record = { DOMAIN = bool, type = Seq } }

state "IF" {
  type = func
  init = { DOMAIN = false, type = "say \"no\"" }
}

state "vars" {
  type = map(bool, bool)
  init = false
}

# +build ignore
action "Next" {
  trigger = "two\nlines `and` */"
  params  = { range = Seq }
  writes  = { IF = merge(IF, { DOMAIN = true, type = range }) }
}

invariant "Init" { holds = !vars[contains([IF.type], "naïve ☂")] }
