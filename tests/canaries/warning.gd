extends TestCase


func test_canary():
	check(true)
	push_warning("nobody expects this")
