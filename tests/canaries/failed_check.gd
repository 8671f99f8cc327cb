extends TestCase


func test_canary():
	check_eq(1, 2)
