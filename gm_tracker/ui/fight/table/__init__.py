"""The list of combatants and the party grid."""
