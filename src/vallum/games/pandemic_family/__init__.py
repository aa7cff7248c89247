"""What Pandemic and Fall of Rome share.

The code needs one word where the games have two:

| Here | Pandemic | Fall of Rome |
|---|---|---|
| crisis | Epidemic | Revolt |
| threat card, threat step | Infection card, Infect step | Barbarian card, Invade step |
| overflow | outbreak | sack |
| damage | the outbreak track | the Decline track |
| base | research station | fort |
| settled colour | cured | allied |
"""
