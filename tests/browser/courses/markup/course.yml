title: <b>Markup</b> <img src=x onerror="window.injected=1">
description: <script>window.injected=1</script> [description link](javascript:window.injected=1)
attribution: <i onclick="window.injected=1">Credit</i> [credit link](javascript:window.injected=1) and [a real one](https://example.org/)
