extends TestCase


func test_canary():
	check(true)
	PanicCanary.new().provoke()
