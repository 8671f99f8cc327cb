extends TestCase


func test_canary():
	check(true)
	var untyped = self
	untyped.no_such_method()
