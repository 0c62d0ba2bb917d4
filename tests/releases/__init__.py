"""The two promises of docs/upgrading.md, tested against what was recorded from each release."""
