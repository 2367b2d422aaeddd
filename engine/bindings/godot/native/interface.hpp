// The calls of Godot's C interface that the add-on uses.
#pragma once

#include <gdextension_interface.h>

#include <optional>

namespace crosstown::godot {

struct Interface {
  template <class Call>
  Call find(const char* name) const {
    return reinterpret_cast<Call>(address_of(name));
  }

  GDExtensionInterfaceGetProcAddress address_of;
  GDExtensionClassLibraryPtr library;

  GDExtensionInterfacePrintError print_error = find<decltype(print_error)>("print_error");
  GDExtensionInterfacePrintWarning print_warning = find<decltype(print_warning)>("print_warning");

  GDExtensionInterfaceVariantConstruct construct = find<decltype(construct)>("variant_construct");
  GDExtensionInterfaceVariantNewCopy copy = find<decltype(copy)>("variant_new_copy");
  GDExtensionInterfaceVariantDestroy destroy = find<decltype(destroy)>("variant_destroy");
  GDExtensionInterfaceVariantCall call = find<decltype(call)>("variant_call");
  GDExtensionInterfaceVariantBooleanize is_something = find<decltype(is_something)>("variant_booleanize");
  GDExtensionInterfaceVariantGetType type_of = find<decltype(type_of)>("variant_get_type");
  GDExtensionInterfaceGetVariantGetInternalPtrFunc getter_for =
      find<decltype(getter_for)>("variant_get_ptr_internal_getter");
  GDExtensionInterfaceGetVariantFromTypeConstructor wrapper_for =
      find<decltype(wrapper_for)>("get_variant_from_type_constructor");

  GDExtensionInterfaceStringNewWithUtf8CharsAndLen2 new_string =
      find<decltype(new_string)>("string_new_with_utf8_chars_and_len2");
  GDExtensionInterfaceStringToUtf8Chars read_string = find<decltype(read_string)>("string_to_utf8_chars");
  GDExtensionInterfacePackedByteArrayOperatorIndex byte_at =
      find<decltype(byte_at)>("packed_byte_array_operator_index");
  GDExtensionInterfaceFileAccessGetBuffer read_file = find<decltype(read_file)>("file_access_get_buffer");

  GDExtensionInterfaceGlobalGetSingleton singleton = find<decltype(singleton)>("global_get_singleton");
  GDExtensionInterfaceClassdbConstructObject2 new_object =
      find<decltype(new_object)>("classdb_construct_object2");
  GDExtensionInterfaceObjectSetInstance set_instance = find<decltype(set_instance)>("object_set_instance");
  GDExtensionInterfaceClassdbGetMethodBind method_bind =
      find<decltype(method_bind)>("classdb_get_method_bind");
  GDExtensionInterfaceObjectMethodBindPtrcall call_bind =
      find<decltype(call_bind)>("object_method_bind_ptrcall");

  GDExtensionInterfaceClassdbRegisterExtensionClass5 add_class =
      find<decltype(add_class)>("classdb_register_extension_class5");
  GDExtensionInterfaceClassdbRegisterExtensionClassMethod add_method =
      find<decltype(add_method)>("classdb_register_extension_class_method");
  GDExtensionInterfaceClassdbUnregisterExtensionClass remove_class =
      find<decltype(remove_class)>("classdb_unregister_extension_class");
  GDExtensionInterfaceRegisterMainLoopCallbacks add_callbacks =
      find<decltype(add_callbacks)>("register_main_loop_callbacks");
};

/// Set as Godot loads the library.
inline std::optional<Interface> host;

}  // namespace crosstown::godot
