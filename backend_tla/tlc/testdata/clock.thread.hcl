state "time" {
  type = int(0, 2)
  init = 0
}
action "tick" { writes = { time = (time + 1) % 3 } }
property "never_goes_back" {
  check = "audit"
  holds = next(time) > time
}
