extends TestCase


func test_canary():
	check_eq(get_node("Nowhere"), null)
