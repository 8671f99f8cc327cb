extends ProofCase
## The verdicts on attacks that are made up at random, held against the engine.

const ATTACKS := 200
const TRIES := 300


func test_no_escape_fails_and_hardly_an_unfair_attack_is_beaten():
	for number in ATTACKS:
		var it := RandomAttack.new(number)
		await prove_verdicts("attack %d" % number, it.build, it.options, TRIES)
	check_verdicts_held()
