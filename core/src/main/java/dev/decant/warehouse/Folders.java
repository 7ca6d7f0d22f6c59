package dev.decant.warehouse;

import dev.decant.destination.TableName;
import java.nio.file.Path;

/** Where everything lies in a project folder. No path is ever stored, so the folder can be moved or copied. */
record Folders(Path project) {
    Path state() {
        return project.resolve(".decant");
    }

    Path catalog() {
        return state().resolve("catalog.db");
    }

    Path allParts() {
        return state().resolve("parts");
    }

    Path parts(TableName table) {
        return allParts().resolve(table.toString());
    }

    Path allWork() {
        return state().resolve("work");
    }

    Path work(TableName table) {
        return allWork().resolve(table.toString());
    }

    Path locks() {
        return state().resolve("locks");
    }

    Path lock(TableName table) {
        return locks().resolve(table + ".lock");
    }

    Path holds() {
        return locks().resolve("queries");
    }

    Path published(TableName table) {
        return project.resolve("warehouse").resolve(table.toString());
    }
}
