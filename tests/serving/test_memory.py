import psutil


def test_a_server_does_not_load_torch_where_it_is_installed(server):
    mapped = " ".join(each.path for each in psutil.Process(server.process.pid).memory_maps())
    assert "onnxruntime" in mapped
    assert "libtorch" not in mapped
