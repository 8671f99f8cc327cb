extends TestCase


func test_canary():
	check(Node.new() != null)
