state "flag" {
  type = bool
  init = false
}
stage "ask" { fields = { allowed = bool, logged = bool } }
stage "effect" {
  parent = ask
  many   = 2
  fields = { risky = bool, undone = bool }
}
stage "orphan" {
  parent = flag # want E0206: name of a stage
  fields = {}
}
stage "own_parent" {
  parent = own_parent # want E0203: before itself
  fields = {}
}
stage "single" {
  fields       = {}
  may_be_empty = true # want E0106: only to a stage with many
}

hypothesis "other_field" {
  evidence = [ask.allowed]
  oracle   = ask.logged # want E0602: add ask.logged
}
hypothesis "whole_record" {
  evidence = [ask.allowed]
  oracle   = ask == { allowed = true, logged = true } # want E0602: add ask.logged
}
hypothesis "through_loop" {
  evidence = [effect.risky]
  oracle   = [for e in effect : implies(e.risky, e.undone)] # want E0602: add effect.undone
}
hypothesis "plain_state" {
  evidence = [ask]
  oracle   = flag # want E0602: only stages
}
hypothesis "no_such_field" {
  evidence = [ask.alowed] # want E0304: did you mean "allowed"
  oracle   = ask.allowed
}
hypothesis "counting_reads_no_field" {
  evidence = [effect.risky]
  oracle   = length(effect) < 2
}

stage "due" {
  parent   = ask
  expected = flag # want E0602: only stages
  fields   = {}
}
profile "unknown_field" {
  evidence = [ask.loged] # want E0304: did you mean "logged"
}
profile "unknown_link" {
  links = ["parnet"] # want E0106: did you mean "parent"
}
profile "circular" { # want E0203: itself
  extends = profile.circular
}
