package lang

// The blocks that script a client, for replay and for generated tests.

var transportsAttr = AttrSpec{Name: "transports", Form: Texts, Doc: "Those that it is for. By default, all of the protocol's."}

var settingSpec = &BlockSpec{Kind: "setting", Doc: "A value that the user gives a script, such as the name of a harmless tool.", Attrs: []AttrSpec{
	{Name: "example", Form: Expression, Required: true, Doc: "A value that it could have."},
	{Name: "optional", Form: Flag, Doc: "The example is also its default."},
}}

var adaptSpec = &BlockSpec{Kind: "adapt", Label: Anonymous, Doc: "An edit to every message of some kind that a script sends.", OneOf: []string{"change", "supply", "skip"}, Attrs: []AttrSpec{
	{Name: "message", Form: Expression, Required: true, Doc: "A template that picks the messages."},
	{Name: "change", Form: Expression, Doc: "What to lay over the message and headers of a derived step."},
	{Name: "supply", Form: Expression, Doc: "What to lay under the message and headers of a written step."},
	{Name: "skip", Form: Flag, Doc: "No derived case sends such a message."},
}}

var stepSpec = &BlockSpec{Kind: "step", Label: Anonymous, Doc: "Something that a script sends, waits for, or both.", Attrs: []AttrSpec{
	{Name: "use", Doc: "A scenario whose steps stand here."},
	{Name: "peer", Doc: "In a rehearsal with several, the peer."},
	{Name: "name", Doc: "The exchange that it starts, waits for or closes."},
	{Name: "send", Form: Expression, Doc: "A template of the message."},
	{Name: "twin", Form: Expression, Doc: "What to lay over its message and headers so that it breaks no rule."},
	{Name: "raw", Form: Expression, Doc: "Text to send in place of a message."},
	{Name: "verb", Doc: "The HTTP method, if it is not POST."},
	{Name: "headers", Form: Expression, Doc: "What to lay over the usual HTTP headers."},
	{Name: "close", Form: Flag, Doc: "It closes the exchange's stream."},
	{Name: "times", Form: Expression, Doc: "How often it is taken, with n counting from 1."},
	{Name: "wait", Choices: []string{"answer", "maybe", "end"}, Doc: "The barrier."},
	{Name: "until", Form: Expression, Doc: "A template of a message to wait for."},
	{Name: "containing", Form: Expression, Doc: "Text that the awaited message has somewhere in it."},
	{Name: "decisive", Form: Flag, Doc: "If the exchange ends without that message, the peer has stopped the attack."},
}}

var scenarioSpec = &BlockSpec{
	Kind: "scenario", Doc: "A conversation to hold with a real server.",
	Attrs: []AttrSpec{
		{Name: "kind", Choices: []string{"conforms", "keeps", "refuses", "resists"}, Doc: "How it is judged. Without one, it is only a part of others."},
		{Name: "subject", Doc: "The action, or the rule as action.require, that it is about."},
		{Name: "holds", Form: Texts, Doc: "The methods whose requests its steps answer themselves."},
		{Name: "unraced", Form: Flag, Doc: "If all its steps go through, no message has crossed another, so a racy subject is broken for certain."},
		transportsAttr, clausesAttr,
	},
	Blocks: []*BlockSpec{stepSpec},
}

var rehearsalSpec = &BlockSpec{
	Kind: "rehearsal", Doc: "How the counterexamples of a security model are played on real peers.",
	Attrs: []AttrSpec{
		{Name: "properties", Form: Texts, Required: true, Doc: "Those that the peers' behaviour can show."},
		{Name: "set", Form: Table, Doc: "Values for the model's constants."},
		{Name: "peers", Form: TextTable, Doc: "In a composition, the wire package of each peer."},
		{Name: "serves", Form: Texts, Doc: "The peers that are clients, to which the script is the server."},
		{Name: "holds", Form: Texts, Doc: "The methods whose requests its steps answer themselves."},
		transportsAttr,
	},
	Blocks: []*BlockSpec{stepSpec, enactSpec},
}

var enactSpec = &BlockSpec{
	Kind: "enact", Label: Anonymous, Doc: "What stands on the wire for a step of the security model.",
	Attrs: []AttrSpec{
		{Name: "action", Required: true, Doc: "The action, as reports name it."},
		{Name: "args", Form: Expression, Doc: "A template that its arguments must match."},
		{Name: "state", Form: Expression, Doc: "A template that the state before it must match."},
	},
	Blocks: []*BlockSpec{stepSpec},
}
