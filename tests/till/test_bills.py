from hypothesis import given
from hypothesis import strategies as st

from mjcalc.till.bills import apportion, share_amounts

POOLS = st.dictionaries(st.sampled_from([10, 8, None]), st.integers(0, 99_999), min_size=1)


@given(POOLS.filter(lambda pools: sum(pools.values()) >= 12), st.integers(1, 12))
def test_shares_add_up_by_payer_and_by_rate(pools, payers):
    amounts = share_amounts(sum(pools.values()), [None] * payers)
    shares = apportion(pools, amounts)
    assert max(amounts) - min(amounts) <= 1
    assert [sum(share.values()) for share in shares] == amounts
    assert {rate: sum(share[rate] for share in shares) for rate in pools} == pools
    assert all(yen >= 0 for share in shares for yen in share.values())
