@tool
extends EditorInspectorPlugin

const Preview := preload("preview.gd")


func _can_handle(object: Object) -> bool:
	return object is AudioStreamCrosstown


func _parse_begin(object: Object) -> void:
	add_custom_control(Preview.new(object as AudioStreamCrosstown))
