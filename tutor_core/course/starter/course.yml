title: My first course
description: Two short topics on percentages, to replace with your own.
attribution: The starter text is model-written.
