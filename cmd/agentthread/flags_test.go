package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSizesCountInPowersOfTwo(t *testing.T) {
	for text, want := range map[string]size{"100": 100, "100B": 100, "2k": 2 << 10, "512MB": 512 << 20, "1.5 GiB": 3 << 29, "1T": 1 << 40} {
		var got size
		assert.NoError(t, got.Set(text), text)
		assert.Equal(t, want, got, text)
	}
}

func TestBadSizesAreRefused(t *testing.T) {
	for _, text := range []string{"", "0", "0.5", "-1G", "1,5GB", "1e9", "GB", "2PB", "9999999999T"} {
		assert.Error(t, new(size).Set(text), text)
	}
}
