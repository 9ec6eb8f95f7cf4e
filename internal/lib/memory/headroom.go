package memory

import (
	"runtime"
	"runtime/debug"
)

// headroomBytes is how much the heap may always grow between two collections.
const headroomBytes = 10 << 20

// keepHeadroom spaces the collections of a small heap. Go's rule is to collect when the heap has doubled, which then
// takes a tenth of the CPU. A higher GOGC would also multiply a heap that holds a photo, so it is set anew after each collection.
func keepHeadroom() {
	debug.SetGCPercent(percentFor(read(liveMetric)))
	runtime.AddCleanup(new([32]byte), func(struct{}) { keepHeadroom() }, struct{}{})
}

func percentFor(liveBytes uint64) int {
	const usual, most = 100, 300
	percent := 100 * headroomBytes / max(liveBytes, 1)
	return int(min(max(percent, usual), most))
}
