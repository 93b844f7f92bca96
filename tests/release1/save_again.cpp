// What an editor written against release 1 does with a scene: save_again FROM TO.

#include <levelpack/levelpack.hpp>
#include <levelpack/text_scene_reader.hpp>

#include <iostream>

int main(int count, char** words) {
    if (count != 3) return 2;
    const levelpack::TextSceneReader reader;
    levelpack::SceneManager scenes(nullptr, &reader);
    if (scenes.LoadScene(words[1]) && scenes.SaveScene(words[2])) return 0;
    std::cerr << scenes.GetLastError() << '\n';
    return 1;
}
