title: Matching and gaps
