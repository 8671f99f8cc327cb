extends TestCase


func test_canary():
	expect_log("silence")
