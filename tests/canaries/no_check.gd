extends TestCase


func test_canary():
	await ticks(1)
