// fails: TestDeadNodesKeysAreSpreadOverTheSurvivors

package ring

const pointsPerNode = 1
