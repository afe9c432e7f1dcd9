"""Open-loop braking, with the torques that alone would give `deceleration` if no wheel slid."""

from roadrig.constants import PEDAL_TIME
from roadrig.description.manoeuvres.abilities import Abilities
from roadrig.description.manoeuvres.manoeuvre import Acceleration
from roadrig.description.manoeuvres.plan import Plan
from roadrig.description.manoeuvres.schedule import constant, schedule
from roadrig.description.manoeuvres.speed_change import SpeedChange


class Brake(SpeedChange):
    kind = "brake"

    deceleration: Acceleration = 4.0

    def plan(self, vehicle: Abilities) -> Plan:
        pressing = [self.start - PEDAL_TIME / 2, self.start + PEDAL_TIME / 2]
        return Plan(
            speed=constant(self.speed),
            braking=schedule(pressing, [0.0, self.deceleration]),
            coasts_from=self.start,
            goal=0.0,
            curvature=self.curvature,
            start=self.start,
            changes=((self.start, self.start),),
            measures=("stopping",),
            duration=self.start + 2 * abs(self.speed) / min(self.deceleration, vehicle.sure_grip) + 10.0,
        )
