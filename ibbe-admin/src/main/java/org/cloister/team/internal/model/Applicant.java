package org.cloister.team.internal.model;

/** Someone who has asked to join, and the code of their device as they told it. */
public record Applicant(Address address, Code code) {}
