extends TestCase


func test_canary():
	check(true)
	await renamed
