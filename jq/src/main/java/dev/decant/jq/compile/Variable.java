package dev.decant.jq.compile;

/** A variable, parameter, label or cache, known by its identity. Binding it anew makes a new one. */
final class Variable {}
