package mask

// LimitComparisons uses up the limit on compared bytes, except for the given number.
func (s *Secrets) LimitComparisons(bytes int64) { s.bytesCompared = maxCompared - bytes }
