#pragma once

#include <map>
#include <set>

#include "data.h"

namespace groundwork::model_io {

// The materials of an OBJ's .mtl files, which go into a glTF document as they are used. Textures stay links.
class MaterialLibrary {
 public:
  struct Used {
    std::size_t index;
    bool is_textured;
  };

  // `data` gets the files that are read or missed, and warnings.
  MaterialLibrary(GlbWriter& writer, bool has_vertex_colours, Model::Data& data)
      : writer_(writer), has_vertex_colours_(has_vertex_colours), data_(data) {}

  // `names` is the rest of a mtllib line of `model`.
  void read(std::string names, const std::filesystem::path& model);
  // A name that no library has gives a plain material.
  Used use(const std::string& name);

 private:
  struct Material {
    std::filesystem::path file;
    std::filesystem::path folder;                   // of that file, from the model's
    std::map<std::string, std::string> statements;  // by their keywords, in lower case
  };

  void read_file(const std::filesystem::path& file, const std::filesystem::path& folder);
  GltfJson convert(const Material& material);
  GltfJson add_texture(std::string_view statement, const std::filesystem::path& folder);

  GlbWriter& writer_;
  bool has_vertex_colours_;
  Model::Data& data_;
  std::set<std::string> libraries_, lost_;
  std::map<std::string, Material> materials_;
  std::map<std::string, Used> used_;
  std::map<std::string, std::size_t> textures_;  // by their URIs
};

}  // namespace groundwork::model_io
