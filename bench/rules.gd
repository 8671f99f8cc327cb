class_name BenchRules
## Three meters and ten rules, none of which changes what a fighter does in the benchmark's scenes.
##
## Six rules are tested on each tick, and two fire in each attack. One meter drains after each hit
## that the fighter lands, and one fills all the time.

static var _meters: Array[BosskitMeter] = [
	_meter({"id": &"posture", "per_damage": 1.0, "per_second": -10.0, "rest_time": 0.5}),
	_meter({"id": &"rage", "max_value": 1000.0, "per_second": 1.0}),
	_meter({"id": &"healing", "max_value": 1.0}),
]
static var _rules: Array[BosskitRule] = [
	_rule({"only_if": "posture >= 100", "punish_time": 3.0}, &"posture", -100.0),
	_rule({"only_if": "healing and distance > 160 and not attacking", "chance": 0.9}, &"rage", 5.0),
	_rule({"only_if": "health < 0.5", "once": true}, &"rage", 50.0),
	_rule({"only_if": "rage >= 900"}, &"rage", -900.0),
	_rule({"only_if": "distance < 10", "hold_time": 1.5}, &"rage", 5.0),
	_rule({"only_if": "allies > 0 and time > 600"}, &"rage", 5.0),
	_rule({"on": BosskitRule.ON_HIT_LANDED}, &"posture", 10.0),
	_rule({"on": BosskitRule.ON_ATTACK_ENDED, "only_if": "landed_hit"}, &"rage", 1.0),
	_rule({"on": BosskitRule.ON_DAMAGED, "only_if": "punished", "interrupts": true}, &"rage", 9.0),
	_rule({"on": BosskitRule.ON_DEATH, "once": true}, &"health", 1.0),
]


static func give_to(fighter: Node) -> void:
	fighter.set(&"meters", _meters)
	fighter.set(&"rules", _rules)


static func _meter(values: Dictionary[String, Variant]) -> BosskitMeter:
	return _with(BosskitMeter.new(), values)


static func _rule(
	values: Dictionary[String, Variant], meter: StringName, amount: float
) -> BosskitRule:
	var rule: BosskitRule = _with(BosskitRule.new(), values)
	rule.effects = [_with(BosskitAdjust.new(), {"meter": meter, "amount": amount})]
	return rule


static func _with(resource: Resource, values: Dictionary[String, Variant]) -> Resource:
	for key: String in values:
		resource.set(key, values[key])
	return resource
