cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

if(CROSSTOWN_GIT)
  include(FetchContent)
  FetchContent_Declare(crosstown GIT_REPOSITORY ${CROSSTOWN_GIT} GIT_TAG ${CROSSTOWN_TAG})
  FetchContent_MakeAvailable(crosstown)
else()
  find_package(crosstown REQUIRED)
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE crosstown::engine)
